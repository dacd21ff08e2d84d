-- title: Key columns are dropped, made nullable and collated anew with no new copy
-- not on MARIADB: it refuses to drop a part of a unique key
-- before
CREATE TABLE a (x INT, y INT, v INT, PRIMARY KEY (x, y));
CREATE TABLE b (u INT NOT NULL UNIQUE, v INT);
CREATE TABLE c (k VARCHAR(9) COLLATE utf8mb4_bin PRIMARY KEY, v INT);
INSERT INTO a VALUES (1, 2, 0), (2, 1, 0);
INSERT INTO b VALUES (1, 0);
INSERT INTO c VALUES ('a', 0), ('B', 0);
-- after
ALTER TABLE a DROP x;
ALTER TABLE b MODIFY u INT;
ALTER TABLE c MODIFY k VARCHAR(9) COLLATE utf8mb4_0900_ai_ci;
INSERT INTO b VALUES (NULL, 1), (NULL, 1);
SET SESSION binlog_row_image = MINIMAL;
UPDATE a SET v = 1 WHERE y = 1;
DELETE FROM b WHERE v = 1 LIMIT 1;
UPDATE c SET k = 'A' WHERE k = 'a';
-- check
SELECT k FROM c WHERE k > 'a';
