-- title: A session chooses the collation that a character set alone stands for
-- needs: 11.2
-- after
CREATE TABLE usual (s VARCHAR(5)) CHARSET utf8mb4;
SET character_set_collations = 'utf8mb4=utf8mb4_bin';
CREATE TABLE chosen (s VARCHAR(5)) CHARSET utf8mb4;
SET character_set_collations = '';
CREATE TABLE compiled (s VARCHAR(5) CHARSET utf8mb4);
INSERT INTO usual VALUES ('ß'), ('A');
INSERT INTO chosen SELECT * FROM usual;
INSERT INTO compiled SELECT * FROM usual;
-- check
SELECT s, COLLATION(s), s IN ('a', 'ss') FROM usual;
SELECT s, COLLATION(s), s IN ('a', 'ss') FROM chosen;
SELECT s, COLLATION(s), s IN ('a', 'ss') FROM compiled;
