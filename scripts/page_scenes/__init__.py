"""What `drive_page` plays. Each scene uses the page as people would."""
