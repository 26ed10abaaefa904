; INT 33h. DOSBox's driver keeps the position and draws the pointer; the probe keeps the buttons.

MOUSE_RESET             equ 0
MOUSE_SHOW              equ 1
MOUSE_HIDE              equ 2
MOUSE_POSITION          equ 3
MOUSE_MOVE              equ 4
MOUSE_PRESSES           equ 5
MOUSE_RELEASES          equ 6
MOUSE_SOFT_RESET        equ 21h
; DOSBox's mouse has three, but a scenario can press only these.
MOUSE_BUTTONS           equ 2

MODE_640X350            equ 10h
GRAPHICS_CONTROLLER     equ 3ceh
ENABLE_SET_RESET        equ 01h
ALL_PLANES              equ 0fh

; How often a button has changed since the program last asked, and where the pointer was the last time.
struc History
  .count        resw 1
  .x            resw 1
  .y            resw 1
endstruc

old_mouse       dd 0
buttons_held    dw 0
presses         times MOUSE_BUTTONS * History_size db 0 ; left, right
releases        times MOUSE_BUTTONS * History_size db 0
HISTORIES_SIZE  equ $ - presses

; EAX holds y above x.
move_mouse:
        cmp byte [settings+Settings.mouse],0
        je .done
        mov cx,ax
        shld edx,eax,16
        mov ax,MOUSE_MOVE
        call draw_pointer
.done:  ret

press_button:
        mov si,presses
        bts [buttons_held],ax
        jnc note_change
        ret

release_button:
        mov si,releases
        btr [buttons_held],ax
        jc note_change
        ret

; Adds to the history of button AX, among those at SI.
note_change:
        imul ax,History_size
        add si,ax
        mov ax,MOUSE_POSITION
        CALL_OLD old_mouse
        inc word [si+History.count]
        mov [si+History.x],cx
        mov [si+History.y],dx
        ret

mouse_interrupt:
        cmp byte [cs:settings+Settings.mouse],0
        je .absent
        cmp ax,MOUSE_SOFT_RESET
        je .reset
        cmp ax,MOUSE_RELEASES
        ja .driver
        cmp ax,MOUSE_PRESSES
        jae .count
        cmp ax,MOUSE_POSITION
        je .position
        cmp ax,MOUSE_RESET
        je .reset
        call draw_pointer
        iret
.reset: CALL_OLD old_mouse
        mov bx,HISTORIES_SIZE
.forget:
        dec bx
        mov byte [cs:presses+bx],0
        jnz .forget
        mov bx,MOUSE_BUTTONS
        iret
.driver:
        jmp far [cs:old_mouse]
.position:
        CALL_OLD old_mouse
        mov bx,[cs:buttons_held]
        iret
.count: push si
        mov si,presses
        cmp ax,MOUSE_PRESSES
        je .button
        mov si,releases
.button:
        and bx,1
        imul bx,History_size
        add si,bx
        mov cx,[cs:si+History.x]
        mov dx,[cs:si+History.y]
        mov ax,[cs:buttons_held]
        xor bx,bx
        xchg bx,[cs:si+History.count]
        pop si
        iret
.absent:
        cmp ax,MOUSE_RESET
        jne .done
        xor bx,bx
.done:  iret

; Has the driver carry out function AX. On an EGA it leaves Enable Set/Reset cleared when it draws.
draw_pointer:
        CALL_OLD old_mouse
        test byte [cs:settings+Settings.quirks],QUIRK_SET_RESET
        jz .done
        push ax
        push dx
        push ds
        push BIOS_SEGMENT
        pop ds
        cmp byte [BIOS_VIDEO_MODE],MODE_640X350
        jne .restore
        mov dx,GRAPHICS_CONTROLLER
        mov ax,ALL_PLANES << 8 | ENABLE_SET_RESET
        out dx,ax
.restore:
        pop ds
        pop dx
        pop ax
.done:  ret
