; Waits for a key and answers it on the printer, in little-endian words. Any key that is not a command is answered
; with its own key word.
        cpu 8086
        org 100h

%macro COMMAND 2
        cmp al,%1
        jne %%other
        jmp %2
%%other:
%endmacro

%macro REPORT 1-*
  %rep %0
        push %1
        call report
    %rotate 1
  %endrep
%endmacro

next:   mov ah,10h
        int 16h
        COMMAND 'b',buffered
        COMMAND 'c',clock
        COMMAND 'd',dos_keys
        COMMAND 'f',flags
        COMMAND 'h',hang
        COMMAND 'k',ticks
        COMMAND 'm',memory
        COMMAND 'o',mouse
        COMMAND 'p',printer
        COMMAND 's',set_time
        REPORT ax
        jmp next

; Ignores the keyboard until the second changes.
buffered:
        mov ah,2ch
        int 21h
        mov bl,dh
.same:  int 21h
        cmp bl,dh
        je .same
        jmp next

; Year; month and day; weekday; hour and minute; second and hundredths.
clock:  mov ah,2ah
        int 21h
        xor ah,ah
        REPORT cx,dx,ax
        mov ah,2ch
        int 21h
        REPORT cx,dx
        jmp next

; Polls DOS for one byte, then reads another.
dos_keys:
        mov ah,06h
        mov dl,0ffh
        int 21h
        jz dos_keys
        mov bl,al
        xor bh,bh
        mov ah,07h
        int 21h
        xor ah,ah
        REPORT bx,ax
        jmp next

flags:  mov ah,02h
        int 16h
        xor ah,ah
        REPORT ax
        jmp next

hang:   jmp hang

ticks:  xor ah,ah
        int 1ah
        REPORT dx,cx
        jmp next

; Paragraphs in this program's block, then in the largest free one.
memory: mov dx,[2]
        mov ax,cs
        sub dx,ax
        mov ah,48h
        mov bx,0ffffh
        int 21h
        REPORT dx,bx
        jmp next

; Whether there is a driver; then, after another key, the buttons held, the right one's presses, and x and y.
mouse:  xor ax,ax
        int 33h
        REPORT ax
        test ax,ax
        jz next
        xor ah,ah
        int 16h
        mov ax,5
        mov bx,1
        int 33h
        REPORT ax,bx,cx,dx
        jmp next

; Tries to print a star; then, after another key, reports the status from before and after.
printer:
        xor dx,dx
        mov ah,02h
        int 17h
        mov bl,ah
        mov ax,'*'
        int 17h
        mov bh,ah
        xor ah,ah
        int 16h
        REPORT bx
        jmp next

; To 01:02:03.
set_time:
        mov ah,2dh
        mov cx,0102h
        mov dx,0300h
        int 21h
        jmp next

; Prints the word on the stack.
report: push bp
        mov bp,sp
        push ax
        push dx
        xor dx,dx
        mov al,[bp+4]
        xor ah,ah
        int 17h
        mov al,[bp+5]
        xor ah,ah
        int 17h
        pop dx
        pop ax
        pop bp
        ret 2
