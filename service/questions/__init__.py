"""One function for each question; its signature is the request of every interface."""
