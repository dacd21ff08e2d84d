-- title: Tables created while the mirror is live need no copy, whatever follows at once
-- before
-- after
CREATE TABLE a (id INT PRIMARY KEY, v VARCHAR(5));
INSERT INTO a VALUES (1, 'é');
CREATE TABLE IF NOT EXISTS a (other INT);
CREATE TABLE b LIKE a;
ALTER TABLE a DROP v;
INSERT INTO b VALUES (2, 'x');
CREATE TABLE c AS SELECT * FROM b;
DROP TABLE b;
INSERT INTO a VALUES (3);
