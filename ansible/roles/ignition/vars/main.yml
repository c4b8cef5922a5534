---
ignition_record: "{{ paths.install }}/shiftyard.json"
ignition_draft: "{{ paths.install }}.new"
ignition_made: "{{ ignition_read.content | b64decode | from_json if 'content' in ignition_read else none }}"
