-- title: The usual upgrade from utf8mb3 keeps the rows in place, in keys and foreign keys too
-- before
CREATE TABLE p (code VARCHAR(10) PRIMARY KEY, note TEXT, e ENUM('a','b')) CHARSET utf8mb3;
CREATE TABLE c (code VARCHAR(10), FOREIGN KEY (code) REFERENCES p (code) ON DELETE CASCADE) CHARSET utf8mb3;
INSERT INTO p VALUES ('ß', 'é', 'b'), ('b', NULL, 'a');
INSERT INTO c VALUES ('ß'), ('B'), ('b');
-- after
SET foreign_key_checks = 0;
ALTER TABLE c DROP FOREIGN KEY c_ibfk_1;
ALTER TABLE p CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
ALTER TABLE c CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
ALTER TABLE c ADD FOREIGN KEY (code) REFERENCES p (code) ON DELETE CASCADE;
SET foreign_key_checks = 1;
INSERT INTO p VALUES ('😀', '😀', 'a');
DELETE FROM p WHERE code = 'B';
-- check
SELECT code FROM p WHERE code = 'ss';
