-- title: A generated column holds what MariaDB stores, where a cast would give another value
-- reloads: allowed
-- before
SET sql_mode = '';
CREATE TABLE rounded (id INT PRIMARY KEY, s VARCHAR(9), n INT AS (s) PERSISTENT);
CREATE TABLE clamped (id INT PRIMARY KEY, n INT, small TINYINT AS (n) PERSISTENT);
CREATE TABLE cut (id INT PRIMARY KEY, s VARCHAR(9), short VARCHAR(2) AS (s) PERSISTENT);
INSERT INTO rounded (id) VALUES (1);
INSERT INTO clamped (id) VALUES (1);
INSERT INTO cut (id) VALUES (1);
-- after
UPDATE rounded SET s = '12.7';
UPDATE clamped SET n = 300;
UPDATE cut SET s = 'abc';
