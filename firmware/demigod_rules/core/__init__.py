"""What every ruleset is built from: icons, actions, dice and views."""
