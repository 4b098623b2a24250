"""House rules for the 5th edition: access levels and a public Overwatch clock."""
