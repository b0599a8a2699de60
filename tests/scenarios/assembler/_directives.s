# Each kind of directive and expression once. GNU as is the reference.
	.file	"directives.s"
	.set	WORDS, 3
SCALE = 2 + 3 << 1 | 1		/* the precedences are not C's */

	.data
	.globl	table
	.type	table, @object
	.balign	16
table:	.byte	1, -1, 'a, '\n', 0x7f, 0b101, 017
	.short	WORDS * 2, SCALE, (1 < 2) & 7, ~5 % 3
	.long	end - table, later, . - table
	.quad	table + 8, elsewhere - 4, 0xffffffffffffffff >> 4
	.float	1.5
	.double	-2.25e10
	.ascii	"a;b#c", "\101\x42\t\"\\"
	.asciz	"two", "strings"
	.uleb128 300, 2f - 1f
	.sleb128 -300
	.fill	2, 4, 0x01020304
	.skip	3, 0xee
	.p2align 3, 0xcc
end:	.size	table, . - table
later = 77
	.weak	other_name
	.set	other_name, table + 4

	.comm	shared, 24, 8
	.local	private
	.comm	private, 40, 32
	.section .tdata, "awT", @progbits
counter: .long	5
	.section .rodata.str1.1, "aMS", @progbits, 1
.Ltext:	.string	"merged"

	.macro	twice operation, register=%eax
	.rept	2
	\operation \register
	.endr
	.endm

	.macro	count_down from
	.if	\from == 0
	.exitm
	.elseif	\from & 1
	movl	$\from, %ecx
	.else
	movl	$\from, %edx
	.endif
	count_down (\from - 1)
	.endm

	.text
	.globl	function
	.hidden	function
	.type	function, @function
function:
	.cfi_startproc
	pushq	%rbx
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbx, 0
1:	twice	incl
	twice	operation=decq, register=%rbx
	count_down 3
	.irp	number, 8, 9
	xorl	%r\number\()d, %r\number\()d
	.endr
	.irpc	digit, 01
	pxor	%xmm\digit, %xmm\digit
	.endr
	.ifdef	table; nop; .endif
	.ifnc	a, a; hlt; .endif
	jnz	1b
	jc	2f
	.pushsection .addresses, "a"
	.long	1b - .
	.popsection
	.skip	118, 0x90
	jmp	1b			# only just too far for a short jump
	.p2align 4,,10
2:	leaq	.Ltext(%rip), %rdi
	movq	elsewhere@GOTPCREL(%rip), %rax
	movl	%fs:counter@tpoff, %eax
	call	elsewhere@PLT
	lock; cmpxchg %ecx, 8+(%rdi)
	rep stosb
	imul	$3, %eax
	movzx	%al, %ecx
	sal	%edx
	cmpltsd	%xmm1, %xmm0
	fsubp	%st, %st(1)
	fildll	(%rsp)
	.cfi_remember_state
	popq	%rbx
	.cfi_restore %rbx
	.cfi_def_cfa %rsp, 8
	ret
	.cfi_restore_state
	jmp	elsewhere
	.cfi_endproc
	.size	function, . - function

	# A table of entries of eight bytes, as libffi makes them.
3:	jmp	3b
	.org	3b + 8, 0xcc
	jz	function
	.skip	16 - (. - 3b), 0x90
	.subsection 1
	hlt
	.previous
	outb	%al, %dx

	.section .text.once, "axG", @progbits, once, comdat
	.weak	once
once:	ret
	.section .note.GNU-stack, "", @progbits
