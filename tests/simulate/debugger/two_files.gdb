# first.c second.c
print count
break main
run
watch text
next 3
next 3
break second.c:5 if n == 0
continue
backtrace
print count
print letters
up
print count
info locals
up
print letters
delete
break first.c:26
continue
delete
watch count
continue
continue
delete
continue
backtrace 0
