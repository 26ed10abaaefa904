; The image of an MZ program whose far routines take data from after their calls, as a BASIC run-time's do. It ends at once,
; so nearly all of it must be found without running. The marks are as in choose.asm.
        cpu 8086

        xor ax,ax
        jnz never
        mov ah,4ch
        int 21h

never:  push cs                         ; unrun
        call skip_one                   ; unrun
        db 't'
        push cs                         ; unrun
        call gosub                      ; unrun
        dw routine
        push cs                         ; unrun
        call on_goto                    ; unrun
        db 2
        dw first,second
        call no_locals                  ; unrun
        int 35h                         ; unrun
        db 46h,74h                      ; the operand of an emulated FLD
        cmp bx,1                        ; unrun
        jb never                        ; unrun
        push cs                         ; unrun
        call stop                       ; unrun
        db 'tt'

routine:
        loop routine                    ; unrun
        push cs                         ; unrun
        call return                     ; unrun
        db 'uu'
first:  js second                       ; unrun
        int 20h                         ; unrun
        db 'vv'
second: and bx,1                        ; unrun
        shl bx,1                        ; unrun
        call [cs:bx+pair]               ; unrun
        int 20h                         ; unrun
pair    dw left,right
left:   retn                            ; unrun
right:  retn                            ; unrun
        db 'ww'

; A helper does the skipping, from one call further in.
skip_one:
        call fetch                      ; unrun
        retf                            ; unrun
fetch:  mov bp,sp                       ; unrun
        inc word [bp+2]                 ; unrun
        retn                            ; unrun

gosub:  pop si                          ; unrun
        pop ds                          ; unrun
        lodsw                           ; unrun
        push si                         ; unrun
        push ds                         ; unrun
        push ax                         ; unrun
        retf                            ; unrun
return: pop ax                          ; unrun
        pop dx                          ; unrun
        retn                            ; unrun

; Goes to entry BX of the table, or past the table if there is none.
on_goto:
        pop si                          ; unrun
        pop ds                          ; unrun
        lodsb                           ; unrun
        cbw                             ; unrun
        mov dx,ax                       ; unrun
        shl dx,1                        ; unrun
        add dx,si                       ; unrun
        cmp bx,ax                       ; unrun
        jnb .go                         ; unrun
        shl bx,1                        ; unrun
        mov dx,[bx+si]                  ; unrun
.go:    push ds                         ; unrun
        push dx                         ; unrun
        retf                            ; unrun

; It makes room on the stack as compiled C does, by a routine that moves SP.
no_locals:
        xor ax,ax                       ; unrun
        call reserve                    ; unrun
        retn                            ; unrun
reserve:
        pop cx                          ; unrun
        sub sp,ax                       ; unrun
        jmp cx                          ; unrun

stop:   jmp far [0]                     ; unrun
