; Stands in for GRAMARCY.EXE: the port's menu, cell for cell, and its printer switch on the key 3.
; Three keys that the port ignores do more here: x puts a mark on the screen and the paper, t thinks for ever, and n
; creates a file whose name js-dos cannot keep.
        cpu 8086
        org 100h

COLUMNS equ 40
DEGREE  equ 248
WAVES   equ 247

; Row, column, attribute, text.
%macro placard 4+
        dw 2 * (%1 * COLUMNS + %2)
        db %3, %4, 0
%endmacro
END_OF_PLACARDS equ -1

        mov ax,0001h                    ; 40x25 colour text
        int 10h
        mov ah,01h                      ; hide the cursor
        mov cx,2000h
        int 10h
        mov ah,02h                      ; and leave it after the last line
        xor bh,bh
        mov dx,24 * 256 + 35
        int 10h
        mov ax,0b800h
        mov es,ax
        xor di,di
        mov ax,7500h + ' '
        mov cx,24 * COLUMNS
        rep stosw
        xor al,al                       ; BASIC leaves zeros in the last row
        mov cx,COLUMNS
        rep stosw
        mov si,menu
        call show

switched_on:
        mov al,13
        call print
        mov al,10
        call print
        mov si,offer_off
        call show
        call await_switch
        mov si,offer_on
        call show
        call await_switch
        jmp switched_on

await_switch:
        xor ah,ah
        int 16h
.think: cmp al,'t'
        je .think
        cmp al,'3'
        je .switch
        cmp al,'n'
        je .create
        cmp al,'x'
        jne await_switch
        call print
        mov si,mark
        call show
        jmp await_switch
.create:
        mov ah,3ch
        xor cx,cx
        mov dx,accented_name
        int 21h
        jmp await_switch
.switch:
        mov si,blue_title
show:   lodsw
        cmp ax,END_OF_PLACARDS
        je .done
        mov di,ax
        lodsb
        mov ah,al
.cell:  lodsb
        test al,al
        jz show
        stosw
        jmp .cell
.done:  ret

print:  xor ah,ah
        xor dx,dx
        int 17h
        ret

accented_name:
        db 'TOM', 0a0h, 'S', 0

menu:   placard 1, 10, 75h, 'Welcome to Gramarcy', DEGREE
        placard 3, 11, 75h, WAVES, ' the Word Game ', WAVES
        placard 7, 3, 72h, 'Copyright 1987, Robert L. Nicolai'
        placard 11, 6, 70h, 'Enter one of the following:'
        placard 12, 0, 70h, '             '
        placard 13, 0, 70h, '            '
        placard 14, 0, 70h, '           1 - Play Gramarcy'
        placard 15, 0, 70h, '            '
        placard 16, 0, 70h, '           2 - Read Documentation'
        placard 17, 0, 70h, '            '
        placard 18, 0, 70h, '           3 - Turn Printer '
        placard 19, 0, 71h, '            '
        placard 20, 0, 71h, '           '
        placard 21, 0, 71h, '         ESC - End Program'
        placard 24, 4, 75h, DEGREE, ' - Reg. U.S. Pat. and Tm. Off.'
        dw END_OF_PLACARDS
blue_title:
        placard 1, 10, 79h, 'Welcome to Gramarcy', DEGREE
        placard 2, 0, 79h, '            '
        placard 3, 0, 79h, '           ', WAVES, ' the Word Game ', WAVES
        dw END_OF_PLACARDS
offer_off:
        placard 18, 28, 70h, 'Off'
        dw END_OF_PLACARDS
offer_on:
        placard 18, 28, 70h, 'On '
        dw END_OF_PLACARDS
mark:   placard 5, 20, 75h, 'x'
        dw END_OF_PLACARDS
