; Sets a border, a palette register that no cell uses and a cursor, and shows a word. Its keys are:
;   t plays a tune from the timer's interrupt, which runs four times as fast, while the program waits for a key
;   d does the same while the program sits in a delay loop
;   g rings the BIOS's bell, and prints a byte       c buzzes by moving the speaker's cone itself
        cpu 8086
        org 100h

TIMER_HERTZ     equ 1193180
DELAY_TICKS     equ 30

        mov ax,1001h                    ; the border
        mov bh,05h
        int 10h
        mov ax,1000h                    ; palette register 9
        mov bx,1209h
        int 10h
        mov ah,01h                      ; the cursor
        mov cx,0607h
        int 10h
        mov ah,09h
        mov dx,greeting
        int 21h
        mov ax,2508h
        mov dx,on_timer
        int 21h
        mov al,36h
        out 43h,al
        xor al,al
        out 40h,al
        mov al,40h
        out 40h,al

next:   xor ah,ah
        int 16h
        cmp al,'g'
        je bell
        cmp al,'c'
        je buzz
        cmp al,'t'
        je play
        cmp al,'d'
        jne next
play:   mov word [place],tune
        mov byte [left],1
        cmp al,'d'
        je delay
        hlt                             ; the tune has begun by the time that the program waits
        jmp next

delay:  xor ah,ah
        int 1ah
        mov bx,dx
.again: xor ah,ah
        int 1ah
        sub dx,bx
        cmp dx,DELAY_TICKS
        jb .again
        jmp next

bell:   mov ax,0e07h
        int 10h
        mov ax,0007h
        xor dx,dx
        int 17h
        jmp next

buzz:   mov bx,100
.move:  in al,61h
        xor al,2
        out 61h,al
        mov cx,200
.hold:  loop .hold
        dec bx
        jnz .move
        jmp next

on_timer:
        push ax
        push si
        cmp byte [cs:left],0
        je .done
        dec byte [cs:left]
        jnz .done
        in al,61h
        and al,0fch
        out 61h,al
        mov si,[cs:place]
        add word [cs:place],3
        mov al,[cs:si + 2]
        mov [cs:left],al
        cmp word [cs:si],0
        je .done
        mov al,0b6h
        out 43h,al
        mov ax,[cs:si]
        out 42h,al
        mov al,ah
        out 42h,al
        in al,61h
        or al,3
        out 61h,al
.done:  mov al,20h
        out 20h,al
        pop si
        pop ax
        iret

; The timer's divisor or 0 for silence, and the length in quarters of a tick.
%macro note 2
        dw %1
        db %2
%endmacro
tune:   note TIMER_HERTZ / 440, 12
        note TIMER_HERTZ / 660, 8
        note 0, 12
        note TIMER_HERTZ / 880, 8
        note 0, 0

greeting        db 'Jingle$'
place           dw 0
left            db 0
