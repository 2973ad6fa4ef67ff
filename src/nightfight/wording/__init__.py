"""Events as sentences, free of any one front end's markup."""
