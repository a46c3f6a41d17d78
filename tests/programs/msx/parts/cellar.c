const char cellar_name[] = "cellar";
