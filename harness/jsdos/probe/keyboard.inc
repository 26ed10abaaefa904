; INT 16h and DOS's key calls. Keys lie in the BIOS's own 15-key buffer, but the probe takes them out itself,
; because DOSBox would drop or alter some key words.

KEYBOARD_PEEK           equ 01h
KEYBOARD_ENHANCED       equ 10h
CAPS_LOCK               equ 40h
CONSOLE_INPUT           equ 0ffh                ; DL for DOS_DIRECT_CONSOLE

old_keyboard    dd 0
scan_code_due   db 0                            ; DOS gives a key with no character as 0, then its scan code
scan_code       db 0

%macro NEXT_KEY_SLOT 1
        add %1,2
        cmp %1,BIOS_KEYS_END
        jb %%inside
        mov %1,BIOS_KEYS
%%inside:
%endmacro

; A key that finds the buffer full is lost.
push_key:
        push BIOS_SEGMENT
        pop es
        mov di,[es:BIOS_KEY_TAIL]
        mov bx,di
        NEXT_KEY_SLOT bx
        cmp bx,[es:BIOS_KEY_HEAD]
        je .full
        mov [es:di],ax
        mov [es:BIOS_KEY_TAIL],bx
.full:  ret

set_caps_lock:
        push BIOS_SEGMENT
        pop es
        and byte [es:BIOS_SHIFT_FLAGS],~CAPS_LOCK
        test al,al
        jz .done
        or byte [es:BIOS_SHIFT_FLAGS],CAPS_LOCK
.done:  ret

; Sets the zero flag if there is no key; otherwise copies it to AX.
peek_key:
        push ds
        push bx
        push BIOS_SEGMENT
        pop ds
        mov bx,[BIOS_KEY_HEAD]
        cmp bx,[BIOS_KEY_TAIL]
        je .done
        mov ax,[bx]
.done:  pop bx
        pop ds
        ret

; Waits for a key and takes it into AX.
take_key:
        call peek_key
        jnz .take
        call program_waits
        jmp take_key
.take:  push ds
        push BIOS_SEGMENT
        pop ds
        NEXT_KEY_SLOT word [BIOS_KEY_HEAD]
        pop ds
        mov word [cs:polls],0
        mov word [cs:clock_reads],0
        ret

keyboard_interrupt:
        sti
        push ax
        and ah,~KEYBOARD_ENHANCED
        cmp ah,KEYBOARD_PEEK
        pop ax
        ja .other
        je .peek
        call take_key
        iret
.peek:  call count_poll
        call peek_key
        RETURN_FLAGS
.other: mov word [cs:clock_reads],0
        jmp far [cs:old_keyboard]

; Waits for the console's next byte and takes it into AL.
take_character:
        cmp byte [cs:scan_code_due],0
        je .key
        dec byte [cs:scan_code_due]
        mov al,[cs:scan_code]
        ret
.key:   push bx
        mov bh,ah
        call take_key
        mov [cs:scan_code],ah
        test al,al
        setz [cs:scan_code_due]
        mov ah,bh
        pop bx
        ret

; Sets the zero flag if the console has nothing for this poll.
poll_console:
        cmp byte [cs:scan_code_due],0
        jne .done
        test byte [cs:settings+Settings.quirks],QUIRK_POLL_AFTER_DELAY
        jz .poll
        cmp byte [cs:delayed],0
        je .done
        mov byte [cs:delayed],0
.poll:  call count_poll
        push ax
        call peek_key
        pop ax
.done:  ret

dos_read_key:
        call take_character
        iret

dos_direct_console:
        cmp dl,CONSOLE_INPUT
        jne dos_write_character
        mov al,0
        call poll_console
        jz .done
        call take_character
        test sp,sp                              ; clears the zero flag
.done:  RETURN_FLAGS

dos_key_status:
        call poll_console
        setnz al
        neg al
        iret
