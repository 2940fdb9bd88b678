"""The inner loops, compiled by Numba. Only a plan that is running imports them."""
