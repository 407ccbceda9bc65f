"""Who is who: the directory of names, groups, and those who outlast a fight."""
