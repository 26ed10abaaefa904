; Makes any call that the keys describe, so that one run serves many tests. A command is a key word, then its arguments:
;   1 address count bytes...             stores the bytes
;   2 interrupt AX BX CX DX SI           makes the call, and appends AX, CX and the flags to RESULTS
;   3 address                            calls the code there
; Addresses from 1000h to 7FFFh are free.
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
        ja code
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

interrupt:
        call read_word
        mov [.call+1],al
        mov cx,5
.push:  call read_word
        push ax
        loop .push
        pop si
        pop dx
        pop cx
        pop bx
        pop ax
        clc
.call:  int 0
        mov [results],ax
        mov [results+2],cx
        pushf
        pop word [results+4]
        push cs
        pop es
        mov ah,40h
        mov bx,[results_handle]
        mov cx,6
        mov dx,results
        int 21h
        jmp command

read_word:
        xor ah,ah
        int 16h
        ret

results_name    db 'RESULTS',0
results_handle  dw 0
results         dw 0,0,0
