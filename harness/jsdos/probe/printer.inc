; INT 17h. What the printer takes is added to the paper file.

PRINTER_PRINT           equ 00h
PRINTER_ONLINE          equ 90h
PRINTER_TIMED_OUT       equ 01h
PRINTER_FAULT           equ 08h
PRINTER_NO_PAPER        equ 20h
SPOOL_SIZE              equ 1024

old_printer     dd 0
spooled         dw 0

        section .bss
spool   resb SPOOL_SIZE
        section .text

set_printer:
        mov [settings+Settings.printer],al
        ret

printer_interrupt:
        cmp ah,PRINTER_PRINT
        mov ah,[cs:settings+Settings.printer]
        jne .done
        test dx,dx
        jnz stop_for_other_printer
        mov word [cs:polls],0
        cmp ah,PRINTER_ONLINE
        je .print
        or ah,PRINTER_TIMED_OUT
.done:  iret
.print: pusha
        push ds
        push cs
        pop ds
        mov bx,[spooled]
        mov [spool+bx],al
        inc dword [status+Status.printed]
        inc word [spooled]
        cmp word [spooled],SPOOL_SIZE
        jb .spooled
        ENTER_OWN_PSP
        call flush_paper
        LEAVE_OWN_PSP
.spooled:
        pop ds
        popa
        iret

; Prints AL by way of the vector, so that a handler of the program's sees it. Clears the zero flag on failure, and
; leaves the status in AH.
print_through_bios:
        push dx
        xor dx,dx
        mov ah,PRINTER_PRINT
        int 17h
        pop dx
        test ah,PRINTER_TIMED_OUT | PRINTER_FAULT | PRINTER_NO_PAPER
        ret

flush_paper:
        cmp word [spooled],0
        je .done
        mov dx,paper_file
        call open_file
        xor cx,cx
        xor dx,dx
        DOS DOS_SEEK_FROM_END
        xchg cx,[spooled]
        mov dx,spool
        DOS DOS_WRITE
        DOS DOS_CLOSE
.done:  ret
