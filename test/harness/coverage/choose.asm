; Reads keys. 0, 1 and 2 each print a word, and any other ends the program.
;
; The tests read this source. An instruction marked "unrun" does not run when the keys are 0 and then q, and one marked
; "hidden" can be found only by running it. All the data would decode as conditional jumps.
        cpu 8086
        org 100h

again:  mov ah,8
        int 21h
        sub al,'0'
        cmp al,2
        jnbe quit
        xor ah,ah
        add ax,ax
        xchg bx,ax
        jmp [bx+words]
words   dw zero,one,two

zero:   call print
        db 'zzz',0
        jmp again
one:    call print                      ; unrun
        db 'stuv',0
        cmp bx,2                        ; unrun
        jz again                        ; unrun
        call abort                      ; unrun
        db 'tt'
two:    mov bx,secret                   ; unrun
        jmp bx                          ; unrun
        db 'uu'
secret: jcxz again                      ; hidden
        jmp again                       ; hidden

quit:   mov ax,4c00h
        int 21h
        db 'vv'

abort:  mov ah,4ch                      ; unrun
        mov al,1                        ; unrun
        int 21h                         ; unrun
        db 'ww'

; Prints the text that follows its call, up to a zero.
print:  pop si
.next:  lodsb
        or al,al
        jz .done
        call put
        jmp .next
.done:  jmp si

put:    mov dl,al
        mov ah,2
        int 21h
        retn
