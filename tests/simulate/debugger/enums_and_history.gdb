# -Os list.c
break 17
run
print n->c
print/d n->c
print n->key
up
print m
finish
down
finish
print $->u.l
print $3 + 1
print grid
print $
print $99
