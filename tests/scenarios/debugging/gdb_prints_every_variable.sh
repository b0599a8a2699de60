source "$HERE/_gdb.sh"
cp "$HERE/_variables.c" variables.c
huecc -g -w variables.c -o program
verify_dwarf program
at() { echo "break variables.c:$(line_of "$1" variables.c)"; }

debug program "$(at INNER)" "$(at OUTER)" "$(at TOTAL)" "$(at GRID)" run 'info locals' \
  'printf "inner %d\n", shadowed' continue 'printf "outer %d\n", shadowed' \
  'print greeting' 'print matrix' 'printf "thread %d\n", per_thread' 'print/d kGreen' \
  'ptype struct Node' 'whatis count' 'whatis greeting' 'whatis aligned' 'ptype opaque' \
  continue 'print calls' backtrace continue 'print cells' 'whatis cells'
said 'count = 3'
said 'color = kBlue'
said 'flag = 1, small = -3, {whole = 67305985, parts = "\001\002\003\004"}}'
said 'precise = 1.25'
said 'complex = 1 + 2i'
said 'wide = 18446744073709551616'
said 'truth = true'
said 'floats = {1, 2, 3, 4}'
said 'aligned = 64'
said '<grid>'
said 'inner 2'
said 'outer 1'
said '= "hello"'
said '= {{1, 2, 3}, {4, 5, 6}}'
said 'thread 9'
said 'int small : 5;'
said 'type = Count'
said 'type = const char [6]'
said 'type = volatile int'
said '<incomplete type>'
said 'total (large=..., scale=0.5, a=-1, b=2, c=3, d=4, e=5, f=6, g=7)'
said '= 42'
said '= {{0, 1, 2}, {3, 4, 5}}'
said 'type = int [2][3]'

debug program 'break total' run 'print large' next next finish next step
said 'calls++;'
said $'\t}'
said '= {values = {1, 2, 3, 4}}'
said 'Value returned is $2 = 70'
said 'grid (rows=2, columns=3)'
