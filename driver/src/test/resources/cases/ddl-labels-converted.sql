-- title: Labels that look alike, or are empty, keep their rows when MySQL copies the table
-- reloads: allowed
-- before
SET SESSION sql_mode = '';
CREATE TABLE a (id INT PRIMARY KEY, e ENUM('a','A') COLLATE utf8mb4_bin);
CREATE TABLE b (id INT PRIMARY KEY, s SET('','x'));
CREATE TABLE c (id INT PRIMARY KEY, e ENUM('','x','x'));
CREATE TABLE d (id INT PRIMARY KEY, e ENUM('é','x') CHARSET latin1);
INSERT INTO a VALUES (1, 1), (2, 2);
INSERT INTO b VALUES (1, 1), (2, 3), (3, 0);
INSERT INTO c VALUES (0, 'bad'), (1, 1), (2, 2), (3, 3);
INSERT INTO d VALUES (0, 'bad'), (1, 1);
-- after
ALTER TABLE a MODIFY e ENUM('a','A','b') COLLATE utf8mb4_0900_ai_ci;
ALTER TABLE b MODIFY s SET('','x','y'), ALGORITHM = COPY;
ALTER TABLE c MODIFY e ENUM('','x','x','y'), ALGORITHM = COPY;
ALTER TABLE d MODIFY e ENUM('é','x','y');
-- check
SELECT id, e + 0 AS n FROM a;
SELECT id, s + 0 AS n FROM b;
SELECT id, e + 0 AS n FROM c;
SELECT id, e + 0 AS n FROM d;
