; Takes the host's commands from the request file and reports in the status file.

; Each is called with the argument in EAX.
command_routines:
        dw save_screen, push_key, move_mouse, press_button, release_button
        dw advance_clock, set_caps_lock, set_printer
COMMAND_SAVE_SCREEN     equ 0

PAUSE_PORT              equ 61h
PAUSE_READS             equ 250                 ; of about a microsecond each

request_number  dw 0
commands_left   dw 0
next_command    dw 0

; Carries out commands up to the first that is an input. Looking at the screen is none, so the program runs the
; same way however often the host looks, and however it divides the inputs into requests.
deliver_input:
        cmp word [commands_left],0
        jne .command
        call answer_request
        call await_request
        jmp deliver_input
.command:
        dec word [commands_left]
        inc word [status+Status.delivered]
        call write_status
        mov si,[next_command]
        add word [next_command],Command_size
        movzx bx,byte [si+Command.kind]
        mov eax,[si+Command.argument]
        cmp bx,COMMAND_SAVE_SCREEN
        jne .input
        call save_screen
        jmp deliver_input
.input: cmp byte [status+Status.state],STATE_RUNNING
        jne deliver_input
        add bx,bx
        jmp [command_routines+bx]

answer_request:
        call check_parallel_port
        call flush_paper
        call flush_open_files
        mov ax,[request_number]
        mov [status+Status.answered],ax
        call write_status
        mov dx,status_file
        DOS DOS_OPEN_PRIVATE                    ; DOSBox logs this kind of open, which tells the host at once
        mov bx,ax
        DOS DOS_CLOSE
        ret

await_request:
        mov dx,request_file
        mov si,request
        mov cx,Request_size
        call read_file
        mov ax,[request+Request.number]
        cmp ax,[request_number]
        jne .arrived
        mov cx,PAUSE_READS                      ; HLT would sleep for up to 55 ms
.pause: in al,PAUSE_PORT
        loop .pause
        jmp await_request
.arrived:
        mov [request_number],ax
        mov ax,[request+Request.count]
        mov [commands_left],ax
        mov word [next_command],request+Request.commands
        ret

; Tells the host the state in AL and the error in AH, and never returns. Interrupts stay off, so no handler of the
; program's runs again.
stop_run:
        cli
        push cs
        pop ds
        mov [status+Status.state],al
        mov [status+Status.error],ah
        ENTER_OWN_PSP
        call write_status
.stopped:
        cli
        jmp .stopped

; DOSBox holds the bytes back until the file is closed, so the host never sees half a status.
write_status:
        mov dx,status_file
        call open_file
        mov dx,status
        mov cx,Status_size
        DOS DOS_WRITE
        DOS DOS_CLOSE
        ret

; Reads up to CX bytes of the file named at DX to SI.
read_file:
        call open_file
        mov dx,si
        DOS DOS_READ
        DOS DOS_CLOSE
        ret

; Opens the file named at DX as handle BX.
open_file:
        DOS DOS_OPEN
        mov bx,ax
        ret
