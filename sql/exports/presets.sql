-- Every saved preset.
SELECT mode, name AS preset, settings::VARCHAR AS settings
FROM presets
ORDER BY mode, name
