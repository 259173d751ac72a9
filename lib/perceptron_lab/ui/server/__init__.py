"""Hosting: starting the server, and sharing its time and memory among visitors."""
