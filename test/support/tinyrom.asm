; A video ROM of our own, for where IBM's is missing. It tests the card, and then takes INT 10h. It leaves the work to the
; handler that was there, but it gives the letter e a shape of its own and counts the teletype's calls.
; test/support/video-roms.ts fills in the checksum.
        cpu 8086

OLD_HANDLER     equ 4 * 6dh             ; a spare vector
TELETYPE_CALLS  equ 4f0h
SWITCH_SENSE    equ 10h
RETRACE         equ 08h

        db 55h,0aah,1
        jmp short self_test
expected_switch db SWITCH_SENSE         ; a test changes this, to make the self-test fail

self_test:
        mov dx,3c2h                     ; the fourth switch is sensed under clock 0
        mov al,23h
        out dx,al
        in al,dx
        and al,SWITCH_SENSE
        cmp al,[cs:expected_switch]
        jne .beep
        mov dx,3dah
        xor cx,cx
.wait:  in al,dx
        test al,RETRACE
        loopz .wait
        jz .beep

        xor ax,ax
        mov ds,ax
        les ax,[4 * 10h]
        mov [OLD_HANDLER],ax
        mov [OLD_HANDLER + 2],es
        mov word [4 * 10h],handler
        mov [4 * 10h + 2],cs
        retf
.beep:  in al,61h
        or al,3
        out 61h,al
        retf

handler:
        cmp ah,0eh
        jne .pass
        push ds
        push ax
        xor ax,ax
        mov ds,ax
        inc word [TELETYPE_CALLS]
        pop ax
        pop ds
.pass:  cmp ax,3
        jbe .text_mode
        int OLD_HANDLER / 4
        iret

.text_mode:
        int OLD_HANDLER / 4
        push ax
        push bx
        push cx
        push dx
        push bp
        push es
        push cs
        pop es
        mov bp,glyph
        mov ax,1100h
        mov bx,0e00h
        mov cx,1
        mov dx,'e'
        int OLD_HANDLER / 4
        pop es
        pop bp
        pop dx
        pop cx
        pop bx
        pop ax
        iret

glyph:  times 7 db 0aah,55h
        times 512 - ($ - $$) db 0
