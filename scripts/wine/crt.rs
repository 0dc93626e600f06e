//! The start-up code and data that Microsoft's msvcrt.lib would bring, so that nothing of Microsoft's is needed.
#![no_std]

// Without the call of `_initterm`, winit does not learn which thread is the main one.
core::arch::global_asm!(
    r#"
.globl mainCRTStartup, __chkstk, _fltused, _tls_index, _tls_used, "??_7type_info@@6B@"
.text
mainCRTStartup: sub rsp, 40; lea rcx, [rip+init_start]; lea rdx, [rip+init_end]; call _initterm
xor ecx, ecx; xor edx, edx; call main; mov ecx, eax; call exit
__chkstk: push rcx; push rax; lea rcx, [rsp+24]
2: cmp rax, 4096; jb 3f; sub rcx, 4096; test [rcx], al; sub rax, 4096; jmp 2b
3: sub rcx, rax; test [rcx], al; pop rax; pop rcx; ret
.data
.p2align 3
"??_7type_info@@6B@": .quad 0
_fltused: .long 0
_tls_index: .long 0
_tls_used: .quad tls_start, tls_end, _tls_index, callbacks+8, 0
.section .tls,"dw"; tls_start: .byte 0
.section .tls$ZZZ,"dw"; tls_end: .byte 0
.section .CRT$XCA,"dr"; .p2align 3; init_start: .quad 0
.section .CRT$XCZ,"dr"; .p2align 3; init_end: .quad 0
.section .CRT$XLA,"dr"; .p2align 3; callbacks: .quad 0
.section .CRT$XLZ,"dr"; .p2align 3; .quad 0
"#
);
