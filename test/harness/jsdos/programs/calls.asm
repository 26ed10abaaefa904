; Makes any call that the keys describe, so that one run serves many tests. A command is a key word, then its arguments:
;   1 address count bytes...             stores the bytes
;   2 interrupt AX BX CX DX SI DI        makes the call, and appends those registers, ES less CS, and the flags to RESULTS
;   3 address                            calls the code there
;   4 address count                      appends the bytes to RESULTS
; Addresses from 1000h to EFFFh are free.
        cpu 8086
        org 100h

        mov ah,4ah                              ; leaves memory for a child
        mov bx,1000h
        int 21h
        mov ah,3ch
        xor cx,cx
        mov dx,results_name
        int 21h
        mov [results_handle],ax
command:
        call read_word
        cmp al,2
        je interrupt
        cmp al,3
        je code
        ja dump
        call read_word
        mov di,ax
        call read_word
        mov cx,ax
.byte:  call read_word
        stosb
        loop .byte
        jmp command

code:   call read_word
        call ax
        jmp command

dump:   call read_word
        mov dx,ax
        call read_word
        mov cx,ax
append: mov ah,40h
        mov bx,[results_handle]
        int 21h
        jmp command

interrupt:
        call read_word
        mov [.call+1],al
        mov cx,6
.push:  call read_word
        push ax
        loop .push
        pop di
        pop si
        pop dx
        pop cx
        pop bx
        pop ax
        test sp,sp                              ; clears the carry and zero flags
.call:  int 0
        mov [results],ax
        mov [results+2],bx
        mov [results+4],cx
        mov [results+6],dx
        mov [results+8],si
        mov [results+10],di
        pushf
        pop word [results+14]
        mov ax,es
        mov bx,cs
        sub ax,bx
        mov [results+12],ax
        mov es,bx
        mov cx,16
        mov dx,results
        jmp append

read_word:
        xor ah,ah
        int 16h
        ret

results_name    db 'RESULTS',0
results_handle  dw 0
results         times 8 dw 0
