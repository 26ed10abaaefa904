; Looks at the keyboard six times without waiting: twice by INT 16h, twice by DOS function 06h and twice by function 0Bh.
; It prints the number of each look and any key that it finds, and then a full stop. It then waits for a key and starts again.
; A key that it waited for is printed in brackets. The even looks are made through one more call than the odd ones.
        cpu 8086
        org 100h

TICKS   equ 20

        jmp short start
even_look:
        call si                         ; it returns to 104h, by which a test knows the even looks
        ret

start:  mov byte [number],'0'
        mov si,by_bios
        call look_twice
        mov si,by_console
        call look_twice
        mov si,by_status
        call look_twice
        mov cx,TICKS
.tick:  hlt                             ; this makes each wait worth a snapshot
        loop .tick
        mov al,'.'
        call print
        call read
        push ax
        mov al,'['
        call print
        pop ax
        call print
        mov al,']'
        call print
        jmp start

look_twice:
        call count
        call si
        call count
        call even_look
        ret

count:  inc byte [number]
        mov al,[number]
print:  xor ah,ah
        xor dx,dx
        int 17h
none:   ret

read:   xor ah,ah
        int 16h
        ret

by_bios:
        mov ah,1
        int 16h
        jz none
take:   call read
        jmp print

by_console:
        mov ah,6
        mov dl,0ffh
        int 21h
        jz none
        test al,al
        jz by_console                   ; the scan code follows
        jmp print

by_status:
        mov ah,0bh
        int 21h
        test al,al
        jz none
        jmp take

number  db 0
