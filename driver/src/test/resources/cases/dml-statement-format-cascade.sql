-- title: Statement-format DML on a parent in another database reaches the mirrored child
-- reloads: allowed
-- before
CREATE TABLE ${other}.p (id INT PRIMARY KEY);
CREATE TABLE c (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES ${other}.p (id) ON DELETE CASCADE);
INSERT INTO ${other}.p VALUES (1), (2);
INSERT INTO c VALUES (1, 1), (2, 2);
-- after
SET SESSION binlog_format = STATEMENT;
DELETE FROM ${other}.p WHERE id = 1;
SET SESSION binlog_format = ROW;
