source "$HERE/_gdb.sh"
cp "$HERE/_optimized.c" optimized.c
huecc -g -O2 optimized.c -o program
verify_dwarf program
at() { echo "optimized.c:$(line_of "$1" optimized.c)"; }

debug program 'break stop' run backtrace continue backtrace continue continue backtrace \
  'frame function main' 'print numbers'
said 'stop (code=5)'
shows "in inner .* at $(at INNER)" cat session
shows "outer .* at $(at OUTER)" cat session
said "crowded (a=1, b=2, c=3, d=4, e=5, f=6, g=7, h=1.5, dead=8) at $(at CROWDED)"
shows 'changed \(n=(99|<optimized out>)\)' cat session
shows 'countdown \(n=(1|<optimized out>)' cat session
shows '= (\{7, 8, 9\}|<optimized out>)' cat session

# At every single instruction, the stack unwinds and each argument is right or unknown.
cat >steps.gdb <<'END'
break *crowded
run
set $entry = $sp
while $sp <= $entry
  backtrace
  echo step\n
  stepi
end
END
debug program 'source steps.gdb'
count() { grep -c "$1" session; }
(($(count '^step') > 20 && $(count '^step') == $(count '^#.* main (')))
grep -o 'crowded (.*)' session | grep -oE '[a-z]+=[^,)]+' | sort -u >seen
lacks . sed -E '/=<optimized out>|^(a=1|b=2|c=3|d=4|e=5|f=6|g=7|h=1.5|dead=8)$/d' seen

call=$(objdump -d program | awk '/<crowded>:/, /ret/' | awk '/call/ { print $1; exit }' | tr -d :)
shows "\(inlined by\) crowded at .*$(at CROWDED)" addr2line -fip -e program "$call"
shows "main \($(at FREED)\)" valgrind -q ./program free
