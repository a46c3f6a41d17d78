const char south_name[6000] = "south";
