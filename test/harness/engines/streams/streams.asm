; Runs each stream in the file STREAMS, and adds the memory that it leaves to RESULTS. layout.ts has the same addresses.
; The program moves itself to a fixed segment, so that segment registers can be compared between two different PCs.
        cpu 8086
        org 100h

CODE_SEGMENT    equ 4000h
STREAM          equ 1000h
DATA_SEGMENT    equ 4500h
LOG_SEGMENT     equ 5600h
END_SEGMENT     equ 5a00h
PAGE_PARAGRAPHS equ 100h
RECORD_WORDS    equ 13

MEMORY_TOP      equ 2                           ; in the program segment prefix
INTERRUPT_MASK  equ 21h
CONTROL_FLAGS   equ 0600h                       ; direction and interrupt
COMMON_FLAGS    equ 0effh                       ; all but the trap flag and the top four

; Each step ends with one of these, after its jump to `report`.
struc Trailer
  .defined_flags resw 1
  .written      resd 1                          ; where the step's last write starts
  .sum          resw 1                          ; of the record that is expected
endstruc

%macro DOS 1
        mov ax,%1
        int 21h
%endmacro

%macro HOOK 2 ; vector, handler
        mov word [4 * %1],%2
        mov [4 * %1 + 2],cs
%endmacro

; These have fixed addresses, so that a stream and its rehearsal can find them.
        jmp near start
        jmp near begin
to_report:
        jmp near report
        jmp near finish
trailer dw 0                                    ; Each step starts by setting this.

start:  mov ax,cs
        cmp ax,CODE_SEGMENT - PAGE_PARAGRAPHS
        ja exit
        cmp word [MEMORY_TOP],END_SEGMENT
        jb exit
        mov ax,CODE_SEGMENT
        mov es,ax
        xor si,si
        xor di,di
        mov cx,STREAM
        rep movsb
        mov ds,ax
        mov ss,ax
        mov sp,STREAM
        jmp CODE_SEGMENT:.moved
.moved: mov dx,streams_name
        DOS 3d00h
        mov [streams],ax
        mov dx,results_name
        xor cx,cx
        DOS 3c00h
        mov [results],ax

; In the file a stream is its number of passes, its code, and its data once for each pass.
next_stream:
        mov bx,[streams]
        mov dx,passes
        mov cx,2
        DOS 3f00h
        test ax,ax
        jz exit
        mov si,CODE_SEGMENT + STREAM / 16
        mov di,DATA_SEGMENT
        call load
next_pass:
        mov si,DATA_SEGMENT
        mov di,LOG_SEGMENT
        call load
        in al,INTERRUPT_MASK
        mov [old_mask],al
        mov al,0ffh                             ; A timer interrupt would leave its mark on the stream's stack.
        out INTERRUPT_MASK,al

begin:  xor ax,ax
        mov ds,ax
        HOOK 0,divide_error
%assign vector 1
%rep 4
        HOOK vector,handler_%[vector]
%assign vector vector + 1
%endrep
        HOOK 0ffh,handler_255
        mov word [cs:log_pointer],16 * (END_SEGMENT - LOG_SEGMENT)
        mov ax,DATA_SEGMENT
        mov ds,ax
        mov es,ax
        mov ss,ax
        jmp STREAM

finish: mov ax,cs
        mov ds,ax
        mov ss,ax
        mov sp,STREAM
        cld
        mov al,[old_mask]
        out INTERRUPT_MASK,al
        sti
        dec word [passes]
        jnz next_pass
        mov ax,LOG_SEGMENT
        mov es,ax
        mov ax,[log_pointer]
        mov [es:0],ax
        mov si,DATA_SEGMENT
        mov di,END_SEGMENT
        mov bx,[results]
        mov bp,4000h
        call transfer
        jmp next_stream

exit:   DOS 4c00h

load:   mov bx,[streams]
        mov bp,3f00h
; Has DOS function BP move the segments from SI up to DI, through handle BX.
transfer:
        mov ds,si
        xor dx,dx
        mov cx,16 * PAGE_PARAGRAPHS
        DOS bp
        add si,PAGE_PARAGRAPHS
        cmp si,di
        jb transfer
        push cs
        pop ds
        ret

; Adds a record to the log, which grows downwards. The stream goes on with its undefined flags cleared, and with its
; segment registers brought back into the data. A stream that has gone astray might never end, so it is stopped.
report: mov [cs:stream_sp],sp
        mov [cs:stream_ss],ss
        mov ss,[cs:log_segment]
        mov sp,[cs:log_pointer]
        pushf
        push ax
        push cx
        push dx
        push bx
        push bp
        push si
        push di
        push es
        push ds
        push word [cs:stream_ss]
        push word [cs:stream_sp]
        mov bx,[cs:trailer]
        lds bp,[cs:bx+Trailer.written]
        push word [ds:bp]
        mov [cs:log_pointer],sp
        mov bp,sp
        mov ax,[cs:bx+Trailer.defined_flags]
        and [bp+24],ax
        mov ax,[cs:bx+Trailer.sum]
%assign at 0
%rep RECORD_WORDS
        sub ax,[bp+at]
%assign at at + 2
%endrep
        jz .go_on
        jmp finish
.go_on: add bx,Trailer_size
        mov [cs:next_step],bx
        mov ah,DATA_SEGMENT >> 8
        mov [cs:stream_ss+1],ah
        mov al,[bp+6]
        mov ds,ax
        mov al,[bp+8]
        mov es,ax
        push word [bp+24]
        popf
        mov ax,[bp+22]
        mov bx,[bp+16]
        mov bp,[bp+14]
        mov ss,[cs:stream_ss]
        mov sp,[cs:stream_sp]
        jmp [cs:next_step]

; The two processors push different addresses, and the status flags are undefined. SP shows that there was an error.
divide_error:
        mov bp,sp
        mov word [bp],0
        and word [bp+4],CONTROL_FLAGS
        jmp to_report

%macro HANDLER 1
handler_%1:
        mov si,%1
        jmp short handler
%endmacro

        HANDLER 1
        HANDLER 2
        HANDLER 3
        HANDLER 4
        HANDLER 255

; Leaves its vector in SI and the flags that it found in DX, and ends any single-stepping.
handler:
        pushf
        mov bp,sp
        and word [bp],COMMON_FLAGS
        and word [bp+6],COMMON_FLAGS
        pop dx
        iret

streams_name    db 'STREAMS',0
results_name    db 'RESULTS',0
log_segment     dw LOG_SEGMENT

        absolute 0c00h
streams         resw 1
results         resw 1
passes          resw 1
old_mask        resw 1
log_pointer     resw 1
stream_sp       resw 1
stream_ss       resw 1
next_step       resw 1
