"""Background workers: a director that proposes offscreen events, and a showrunner that audits the story."""
