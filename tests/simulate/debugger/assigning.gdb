# changing.c
tbreak 26
run
watch limit
set var step = 100
set limit += 2
print cell = spare
set var cell.high = 200
print cell.low++
set variable name = "new\x21"
set var scale = 7 / 2.0
print 0 && (limit = 0)
print sizeof(limit = 0)
print limit ? 10 / limit : 1 / 0
set {char}bytes = 'A'
print bytes
continue
start
set var 3 = 4
set var limit == 4
set var name = "far too long"
set var cell = 1
