-- title: Zero and negative zero are one key, and rows with no key tell them apart
-- before
CREATE TABLE k (d DOUBLE PRIMARY KEY, v INT);
CREATE TABLE n (d DOUBLE, f FLOAT);
INSERT INTO k VALUES (-0e0, 1);
INSERT INTO n VALUES (-0e0, -0e0), (0, 0);
-- after
UPDATE k SET v = 2 WHERE d = 0;
REPLACE INTO k VALUES (0, 3);
UPDATE n SET f = 1 LIMIT 1;
DELETE FROM n WHERE f = 0;
