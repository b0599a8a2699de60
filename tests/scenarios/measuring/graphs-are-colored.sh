# DIMACS graphs get their chromatic number where that is easy to find, and bad ones are refused.
graph() { # NODES CONDITION: joins each i < j for which the condition holds
  awk -v n="$1" "BEGIN { for (i = 1; i <= n; i++) for (j = i + 1; j <= n; j++) if ($2) e[++m] = i \" \" j
    print \"p edge\", n, m + 0; for (k = 1; k <= m; k++) print \"e\", e[k] }" >graph.col
}
colors() { # checks each edge, and prints the number of colors
  huecc graph.col >graph.sol
  awk '$1 == "l" { color[$2] = $3; used[$3] } $1 == "e" && color[$2] == color[$3] { exit 1 }
    END { for (c in used) ++count; print count + 0 }' graph.sol graph.col
}

graph 0 0 && prints 0 colors
graph 5 0 && prints 1 colors
graph 8 'j == i + 1 || j - i == 7' && prints 2 colors
graph 9 'j == i + 1 || j - i == 8' && prints 3 colors
graph 70 1 && prints 70 colors # more than a set of registers holds
graph 200 'j - i < 40' && prints 40 colors
shows '^s col 40$' cat graph.sol

printf '\xef\xbb\xbfc saved on Windows\r\np edge 3 4\r\ne 1 2\r\ne 2 1\r\n\r\ne\t2 3\r\ne 2 3' >graph.col
shows '^s col 2$' huecc graph.col

refused() { printf "$2" >bad.col && refuses "$1" huecc bad.col; }
refused "bad.col:1: expected 'p edge" 'e 1 2\n'
refused "bad.col:2: expected a number from 1 to 2, not '3'" 'p edge 2 1\ne 1 3\n'
refused 'bad.col:2: .* its own neighbor' 'p edge 2 1\ne 2 2\n'
refused 'ends after 1 of 3 edges' 'p edge 3 3\ne 1 2\n'
refuses 'must be the only input' huecc graph.col bad.col
