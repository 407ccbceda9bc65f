"""Who is who: the directory of names, and the groups that name several at once."""
