---
volume_unit: "{{ volume_mount[1:] | replace('/', '-') }}.mount"
