"""What the GURPS games share: success rolls, skills, attributes and character files."""

LENSMAN = "Lensman"
GURPS_4E = "GURPS 4e"
GURPS = (LENSMAN, GURPS_4E)
