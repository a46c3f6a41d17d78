# list.c
break 33 if i == 1
run
delete
watch head->key
continue
delete
up
watch 6 / (2 - i)
continue
continue
delete
watch buf[1] == 'i'
continue
watch 4
watch nothing
