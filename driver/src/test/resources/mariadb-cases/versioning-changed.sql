-- title: Tables gain and lose system versioning, and versioned ones are altered
-- reloads: allowed
-- before
CREATE TABLE gains (id INT PRIMARY KEY, a INT);
CREATE TABLE loses (id INT PRIMARY KEY, a INT) WITH SYSTEM VERSIONING;
CREATE TABLE grows (id INT PRIMARY KEY, a INT REFERENCES gains (id) ON DELETE SET NULL) WITH SYSTEM VERSIONING;
INSERT INTO gains VALUES (1, 1), (2, 2);
INSERT INTO loses VALUES (1, 1), (2, 2);
INSERT INTO grows VALUES (1, 1), (2, 2);
-- after
UPDATE loses SET a = 5;
DELETE FROM gains WHERE id = 2;
SET system_versioning_alter_history = KEEP;
ALTER TABLE gains ADD SYSTEM VERSIONING;
ALTER TABLE loses DROP SYSTEM VERSIONING;
ALTER TABLE grows ADD b INT DEFAULT 4;
UPDATE gains SET a = 7;
UPDATE loses SET a = 7;
UPDATE grows SET b = 7 WHERE id = 1;
-- check
SELECT id, row_start FROM grows;
