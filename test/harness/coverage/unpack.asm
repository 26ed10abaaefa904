; The start of a packed MZ image. The program lies at PACKED with every bit inverted. This moves its own second half out of
; the way, and that half unpacks the program over the place where the first half ran. The marks are as in choose.asm.
        cpu 8086

PACKED  equ 100h
SIZE    equ 100h
MOVED   equ 300h

        push cs
        pop ds
        push cs
        pop es
        mov si,second
        mov di,MOVED
        mov cx,end - second
        rep movsb
        jmp MOVED

second: mov si,PACKED
        xor di,di
        mov cx,SIZE
.next:  lodsb
        not al
        stosb
        loop .next
        jmp second - MOVED
end:
