-- Set-up has three ways to play, where it had a switch for phones.
UPDATE preferences SET value = replace(value, '"phones": true', '"venue": "room"') WHERE name = 'set_up';
