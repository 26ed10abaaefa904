; INT 21h: answers the key and clock calls, and watches the file calls go by.

SYSTEM_FILES            equ 127                 ; DOSBox's table of open files
SPARE_HANDLE            equ 19
CLOSED                  equ 0ffh

old_dos         dd 0
flushed_changes dd 0

; By FCB: close, delete, write, create, rename, random write, block write.
; By name or handle: make folder, remove folder, create, write, delete, rename, create temporary, create new, extended open.
changing_calls  db 10h,13h,15h,16h,17h,22h,28h, 39h,3ah,3ch,40h,41h,56h,5ah,5bh,6ch
CHANGING_CALLS          equ $ - changing_calls

%macro ANSWER 2
        cmp ah,%1
        je %2
%endmacro

dos_interrupt:
        ANSWER DOS_GET_TIME,dos_get_time
        ANSWER DOS_SET_TIME,dos_set_time
        ANSWER DOS_GET_DATE,dos_get_date
        ANSWER DOS_SET_DATE,dos_set_date
        ANSWER DOS_DIRECT_CONSOLE,dos_direct_console
        ANSWER DOS_READ_KEY_RAW,dos_read_key
        ANSWER DOS_READ_KEY,dos_read_key
        ANSWER DOS_KEY_STATUS,dos_key_status
        cmp ah,DOS_FIRST_FILE_CALL
        jb pass_to_dos
        mov word [cs:polls],0                   ; the program is still at work
        push bx
        mov bx,CHANGING_CALLS - 1
.find:  cmp ah,[cs:changing_calls+bx]
        jne .next
        inc dword [cs:status+Status.disk_changes]
.next:  dec bx
        jns .find
        pop bx
pass_to_dos:
        jmp far [cs:old_dos]

; DOSBox buffers writes until a seek. Lending a handle to each open file in turn reaches those opened by FCB too.
flush_open_files:
        mov eax,[status+Status.disk_changes]
        cmp eax,[flushed_changes]
        je .done
        mov [flushed_changes],eax
        mov byte [PSP_HANDLES+SPARE_HANDLE],SYSTEM_FILES - 1
.file:  mov bx,SPARE_HANDLE
        xor cx,cx
        xor dx,dx
        DOS DOS_SEEK_FROM_HERE
        dec byte [PSP_HANDLES+SPARE_HANDLE]
        cmp byte [PSP_HANDLES+SPARE_HANDLE],CLOSED
        jne .file
.done:  ret
