; Executes the steps in STEPS.BIN. It hooks nothing. After each step it adds AX, BX, CX, DX and the flags to
; RESULTS.BIN, which starts with the arena's segment. Saved memory goes to MEMORY.BIN.
; steps.ts says what each kind of step does; dos-side.ts and machine-side.ts are the hosts.
        cpu 8086
        org 100h

ARENA_PARAGRAPHS        equ 7000h
INPUT_STATUS            equ 3dah
VERTICAL_RETRACE        equ 08h
; DOSBox takes three frames to set up a new mode and one to latch a start address, and the scan under way is partial.
SETTLING_RETRACES       equ 8
PAUSE_PORT              equ 61h
PAUSE_READS             equ 1000                ; of a few microseconds at most
STACK_SIZE              equ 512
MOUSE_STATUS            equ 3
FINISHED                equ 0ffffh

DOS_OPEN                equ 3d02h
DOS_CLOSE               equ 3e00h
DOS_READ                equ 3f00h
DOS_WRITE               equ 4000h
DOS_ALLOCATE            equ 4800h
DOS_RESIZE              equ 4a00h
DOS_EXIT                equ 4c00h

%macro DOS 1
        mov ax,%1
        int 21h
%endmacro

struc Step
.kind:          resw 1
.interrupt:     resw 1
.in_arena:      resw 1
.segment:       resw 1
.ax:            resw 1
.bx:            resw 1
.cx:            resw 1
.dx:            resw 1
endstruc

struc Result
.ax:            resw 1
.bx:            resw 1
.cx:            resw 1
.dx:            resw 1
.flags:         resw 1
endstruc

start:  mov sp,stack_top                        ; the arena may start less than 64 KB up
        call make_arena
        mov dx,steps_name
        DOS DOS_OPEN
        mov [steps_file],ax
        mov dx,results_name
        DOS DOS_OPEN
        mov [results_file],ax
        mov dx,memory_name
        DOS DOS_OPEN
        mov [memory_file],ax
        mov dx,arena
        mov cx,2
        call add_to_results
        call meet_host                          ; so that it is watching before anything is drawn
.next:  mov bx,[steps_file]
        mov dx,step
        mov cx,Step_size
        DOS DOS_READ
        cmp ax,Step_size
        jne .done
        call execute
        mov dx,result
        mov cx,Result_size
        call add_to_results
        jmp .next
.done:  mov bx,[results_file]
        DOS DOS_CLOSE
        mov bx,[memory_file]
        DOS DOS_CLOSE
        mov word [meetings],FINISHED
        call announce
        DOS DOS_EXIT

; Grows this program's block until one free block of ARENA_PARAGRAPHS is left, at the top. Any free block below
; the program is taken first.
make_arena:
        mov bx,0ffffh
        DOS DOS_ALLOCATE
        test bx,bx
        jz .shrink
        DOS DOS_ALLOCATE
        jmp make_arena
.shrink:
        mov bx,0ffffh
        DOS DOS_RESIZE
        sub bx,ARENA_PARAGRAPHS + 1
        mov ax,cs
        add ax,bx
        inc ax
        mov [arena],ax
        DOS DOS_RESIZE
        ret

add_to_results:
        mov bx,[results_file]
        DOS DOS_WRITE
        ret

; Calls the step's routine with its registers, DS and ES at its segment, and BP at 0.
execute:
        mov al,[step+Step.interrupt]
        mov [call_interrupt.number],al
        mov si,[step+Step.kind]
        add si,si
        mov ax,[step+Step.in_arena]
        mul word [arena]
        add ax,[step+Step.segment]
        mov es,ax
        mov ax,[step+Step.ax]
        mov bx,[step+Step.bx]
        mov cx,[step+Step.cx]
        mov dx,[step+Step.dx]
        xor bp,bp
        push es
        pop ds
        call [cs:routines+si]
        push cs
        pop ds
        mov [result+Result.ax],ax
        mov [result+Result.bx],bx
        mov [result+Result.cx],cx
        mov [result+Result.dx],dx
        pushf
        pop word [result+Result.flags]
        ret

routines:
        dw port_out, port_in, write_byte, read_byte, fill, copy, save, call_interrupt, look, set_buttons

port_out:
        out dx,al
        ret

port_in:
        in al,dx
        ret

write_byte:
        mov [bx],al
        ret

read_byte:
        mov al,[bx]
        ret

fill:   mov di,bx
        rep stosb
        ret

copy:   mov di,bx
        mov si,dx
        rep movsb
        ret

save:   mov dx,bx
        mov bx,[cs:memory_file]
        DOS DOS_WRITE
        ret

call_interrupt:
        int 0
.number equ $ - 1
        ret

; The host keeps every picture shown between the two meetings, which are CX retraces apart.
look:   push cx
        mov cx,SETTLING_RETRACES
        call await_retraces
        call meet_host
        pop cx
        call await_retraces
        jmp meet_host

; The host moves the buttons at the meeting. This returns when the driver reports them as BX.
set_buttons:
        mov bp,bx
        call meet_host
.poll:  mov ax,MOUSE_STATUS
        int 33h
        cmp bx,bp
        jne .poll
        ret

await_retraces:
        jcxz .done
        mov dx,INPUT_STATUS
.in_retrace:
        in al,dx
        test al,VERTICAL_RETRACE
        jnz .in_retrace
.scanning:
        in al,dx
        test al,VERTICAL_RETRACE
        jz .scanning
        loop .in_retrace
.done:  ret

; Announces the next meeting's number, and waits for the host to answer with it.
meet_host:
        push cs
        pop ds
        inc word [meetings]
        call announce
.wait:  mov cx,PAUSE_READS
.pause: in al,PAUSE_PORT
        loop .pause
        mov dx,answer_name
        mov si,answer
        mov di,DOS_READ
        call transfer_word
        mov ax,[answer]
        cmp ax,[meetings]
        jne .wait
        ret

announce:
        mov dx,status_name
        mov si,meetings
        mov di,DOS_WRITE
; Applies the DOS function in DI to the word at SI and the file named at DX.
transfer_word:
        DOS DOS_OPEN
        mov bx,ax
        mov dx,si
        mov cx,2
        DOS di
        DOS DOS_CLOSE
        ret

steps_name      db 'STEPS.BIN',0
results_name    db 'RESULTS.BIN',0
memory_name     db 'MEMORY.BIN',0
status_name     db 'STATUS.BIN',0
answer_name     db 'ANSWER.BIN',0
steps_file      dw 0
results_file    dw 0
memory_file     dw 0
arena           dw 0
meetings        dw 0
answer          dw 0
step            times Step_size db 0
result          times Result_size db 0

        section .bss
        resb STACK_SIZE
stack_top:
