bad() {
  printf 'nop\n%b\n' "$2" >bad.s
  refuses "$1" huecc -c bad.s
  [[ ! -e bad.o ]]
}
bad "bad.s:2: error: unknown instruction 'frob'" 'frob %eax'
bad "AVX instructions, such as 'vpxor'" 'vpxor %xmm0, %xmm0, %xmm0'
bad "invalid operands for 'movl'" 'movl %rax, %ebx'
bad "invalid operands for 'add'" 'add (%rax), (%rbx)'
bad "cannot be used with the newer registers" 'movb %ah, %sil'
bad "needs over 8 bits" 'movb $256, %al'
bad "unknown register '%rzx'" 'push %rzx'
bad "'.intel_syntax' is not supported" '.intel_syntax noprefix'
bad "bad.s:3: error: symbol 'x' is already defined" 'x:\nx:'
bad "no label '1' after" 'jmp 1f'
bad "'.Lnowhere' is not defined" 'jmp .Lnowhere'
bad "defined by itself" 'a = b\nb = a'
bad "can hold only zeros" '.bss\n.byte 1'
bad "division by zero" '.long 1 / 0'
bad "missing closing quote" '.ascii "open'
bad "nested too deeply" '.macro m\nm\n.endm\nm'
bad "expand to over" '.rept 1000000000\nnop\n.endr'
bad "has no '.cfi_endproc'" '.cfi_startproc'
bad "needs over 32 bits" '.cfi_startproc\n.cfi_adjust_cfa_offset 0x7fffffffffffffff'
bad "other.S:40: error" '# 40 "other.S"\nfrob'
