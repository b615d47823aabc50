-- The tick before which someone last used the campaign, even if they changed nothing.
ALTER TABLE campaigns ADD COLUMN used_before INTEGER;
