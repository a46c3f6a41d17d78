# changing.c
display limit
tbreak 28 if i == 1
info breakpoints
run
info breakpoints
display/x total
until
info display
undisplay 1
advance 18
until 19
backtrace
break sum_to
disable
advance 31
info breakpoints
delete display 2
next
