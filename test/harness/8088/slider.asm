; At each key a block slides eight places to the right, and Esc ends the program. It rests after each place: for the retrace
; if the key was R, in a delay loop if it was D, and otherwise to look at the keyboard.
        cpu 8086
        org 100h

PLACES  equ 8
ROWS    equ 4
STRIDE  equ 80

        jmp near start

; The tests name this place, offset 3, as the end of a step.
awaitRetrace:
        mov dx, 3DAh
.leave: in al, dx
        test al, 8
        jnz .leave
.enter: in al, dx
        test al, 8
        jz .enter
        ret

awaitTick:
        mov ah, 0
        int 1Ah
        mov si, dx
.again: mov ah, 0
        int 1Ah
        cmp si, dx
        je .again
        ret

lookForKey:
        mov ah, 1
        int 16h
        ret

; Fills the block at DI with AL.
fill:   push di
        mov cx, ROWS
.row:   mov [es:di], al
        add di, STRIDE
        loop .row
        pop di
        ret

start:  mov ax, 10h
        int 10h
        mov ax, 0A000h
        mov es, ax
        xor di, di
        mov al, 0FFh
        call fill
.key:   mov ah, 0
        int 16h
        mov bp, awaitRetrace
        cmp al, 'r'
        je .slide
        mov bp, awaitTick
        cmp al, 'd'
        je .slide
        mov bp, lookForKey
        cmp al, 27
        jne .slide
        mov ax, 4C00h
        int 21h
.slide: mov bx, PLACES
.place: mov al, 0
        call fill
        inc di
        mov al, 0FFh
        call fill
        call bp
        dec bx
        jnz .place
        jmp .key
