; Works for two seconds of an XT's time at each key. It then shows and prints the key and the clock's second, and adds
; both to JOURNAL.TXT, which stays open. These keys do something more first:
;   d deletes OLD.TXT        g sets a graphics mode        m rewrites the work's loop, which changes a third byte
;   Esc ends the program     t thinks for ever
        cpu 8086
        org 100h

ESCAPE  equ 27
PRINTER equ 4
TICKS   equ 37

        mov ah,3ch
        xor cx,cx
        mov dx,journal_name
        int 21h
        mov bp,ax

next:   xor ah,ah
        int 16h
        mov [entry],al
.think: cmp al,'t'
        je .think
        cmp al,'d'
        je delete
        cmp al,'g'
        je graphics
        cmp al,'m'
        je rewrite
        cmp al,ESCAPE
        jne work
        ret

delete: mov ah,41h
        mov dx,old_name
        int 21h
        jmp work
graphics:
        mov ax,0010h
        int 10h
        jmp work
rewrite:
        inc byte [work.step + 1]

work:   mov al,'0'
        mov cx,401h                     ; enough to be compiled, and the sum is as if the step were taken once
.step:  add al,0
        loop .step
        mov [entry + 2],al
        mov cx,TICKS
.tick:  hlt                             ; this time costs the host nothing
        loop .tick
        mov ah,2ch
        int 21h
        add dh,'0'
        mov [entry + 1],dh
        mov bx,bp
        call write
        mov bx,PRINTER
        call write
        mov si,entry
.show:  lodsb
        mov ah,0eh
        mov bx,7
        int 10h
        cmp si,entry_end
        jb .show
        jmp next

write:  mov ah,40h
        mov cx,entry_end - entry
        mov dx,entry
        int 21h
        ret

journal_name    db 'JOURNAL.TXT',0
old_name        db 'OLD.TXT',0
entry           db 0,0,0
entry_end:
