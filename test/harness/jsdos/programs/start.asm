; Prints what a program finds when it starts, and ends. It can run at any address, so it also serves as an MZ image.
; First come these words: the one at offset 2, which a header may relocate; the largest free block; SS, CS, ES, DS,
; DI, SI, BP, DX, CX, BX, AX and the flags; and SP. Then come the control block, the prefix and the environment.
        cpu 8086

        jmp short start
marker: dw 1234h

start:  push ax                                 ; keeps a place for SP
        pushf
        push ax
        push bx
        push cx
        push dx
        push bp
        push si
        push di
        push ds
        push es
        push cs
        push ss
        mov bp,sp
        lea ax,[bp+26]
        mov [bp+24],ax
        mov ah,48h
        mov bx,0ffffh
        int 21h
        push bx
        call .here
.here:  pop bx
        push word [cs:bx+marker-.here]

        mov ax,ss
        mov si,sp
        mov cx,30
        call print
        mov ax,es
        dec ax
        xor si,si
        mov cx,110h
        call print
        mov ax,[es:2ch]
        dec ax
        xor si,si
        mov cx,0a0h
        call print
        mov ax,4c00h
        int 21h

; Prints CX bytes from AX:SI.
print:  mov ds,ax
        xor dx,dx
.byte:  lodsb
        xor ah,ah
        int 17h
        loop .byte
        ret
